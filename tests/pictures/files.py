from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image


def picture_bytes(size=(30, 20), kind="PNG", mode="RGB", colour="green", **options):
    Image.new(mode, size, colour).save(saved := BytesIO(), kind, **options)
    return saved.getvalue()


def upload(data=None, name="photo.png"):
    return SimpleUploadedFile(name, picture_bytes() if data is None else data)
