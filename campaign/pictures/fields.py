from typing import Any

from django import forms

from campaign.pictures.pieces import Pieces, read_in_pieces
from campaign.pictures.scaling import FORMATS, MOST_MEGABYTES, read_picture
from campaign.refusal import Refusal


class PictureField(forms.FileField):
    """Cleans to an unsaved Picture, for `picture.keep(member)`. Validate before opening a transaction."""

    widget = forms.FileInput

    def __init__(self, **options: Any) -> None:
        options.setdefault("help_text", f"A JPEG, PNG, WebP or GIF of up to {MOST_MEGABYTES} MB.")
        super().__init__(**options)

    def clean(self, data: Any, initial: Any = None) -> Any:
        upload = super().clean(data)
        try:
            return self.read(upload) if upload else None
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None

    def read(self, upload: Any) -> Any:
        return read_picture(upload, upload.size)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        # Asked for these, an iPhone sends its HEIC photos as JPEG.
        return {"accept": ",".join(f"image/{name.lower()}" for name in FORMATS)}


class SharpPictureField(PictureField):
    def read(self, upload: Any) -> Pieces:
        return read_in_pieces(upload, upload.size)
