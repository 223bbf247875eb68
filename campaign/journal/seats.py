"""What becomes of a member's pages when their seat is handed over, or their account is closed."""

from collections import Counter

from django.db.models import Q, QuerySet

from campaign.journal.models import Comment, Entry, Figure, Revision, Visibility
from campaign.models import Member
from campaign.pictures.models import Picture


class JournalPages:
    def count_chosen(self, gm: Member) -> Counter[int]:
        pages = Entry.objects.visible_to(gm).filter(visibility=Visibility.CHOSEN)
        return Counter(pages.values_list("chosen", flat=True))

    def pass_on(self, empty: Member, heir: Member, *, with_written: bool) -> None:
        for model, key in ((Entry, "entry"), (Revision, "revision"), (Comment, "comment")):
            if with_written:
                model.objects.filter(author=empty).exclude(visibility=Visibility.PRIVATE).update(author=heir)
            chosen = model.chosen.through.objects
            chosen.filter(member=empty, **{f"{key}__in": chosen.filter(member=heir).values(key)}).delete()
            chosen.filter(member=empty).update(member=heir)

    def delete_private(self, seats: QuerySet) -> None:
        entries = Entry.objects.filter(author__in=seats, visibility=Visibility.PRIVATE)
        figures = Figure.objects.filter(Q(topic__entry__in=entries) | Q(topic=None, uploader__in=seats))
        shown_elsewhere = Figure.objects.exclude(pk__in=figures).values("picture")
        Picture.objects.filter(pk__in=figures.values("picture")).exclude(pk__in=shown_elsewhere).delete()
        entries.delete()
