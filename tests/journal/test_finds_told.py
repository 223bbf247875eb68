from herbarium.models import Area, Herb
from tests.journal.desk import Sheet


def test_those_who_find_the_same_share_a_clause(gm, ann, bo):
    gm.do("add_area", name="Fen", environment="Marsh", vegetation="lush")
    gm.do("forage", by=ann, area=Area.objects.get(), kind="mending", name="Knitreed", dice="80")
    gm.do("forage", by=bo, area=Area.objects.get(), herb=Herb.objects.get(), dice="90")
    told = Sheet(gm, "journal/recap/").values["text"]
    assert "[[Ann]] and [[Bo]] each turn up a dose of [[Knitreed]]." in told
