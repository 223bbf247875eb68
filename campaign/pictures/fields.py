from typing import Any

from django import forms

from campaign.pictures.models import Picture
from campaign.pictures.scaling import FORMATS, LONGEST_SIDE, MOST_MEGABYTES, read_picture
from campaign.refusal import Refusal


class PictureField(forms.FileField):
    """Cleans to an unsaved Picture, for `picture.keep(member)`. Validate before opening a transaction."""

    widget = forms.FileInput

    def __init__(self, longest_side: int = LONGEST_SIDE, **options: Any) -> None:
        self.longest_side = longest_side
        options.setdefault("help_text", f"A JPEG, PNG, WebP or GIF of up to {MOST_MEGABYTES} MB.")
        super().__init__(**options)

    def clean(self, data: Any, initial: Any = None) -> Picture | None:
        upload = super().clean(data)
        try:
            return read_picture(upload, upload.size, self.longest_side) if upload else None
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        # Asked for these, an iPhone sends its HEIC photos as JPEG.
        return {"accept": ",".join(f"image/{name.lower()}" for name in FORMATS)}
