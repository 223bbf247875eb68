from herbarium.models import Area, Herb
from tests.journal.desk import Sheet


def test_those_who_find_the_same_share_a_clause(gm, ann, bo):
    gm.do("add_area", name="Fen", environment="Marsh", vegetation="lush")
    gm.do("forage", by=ann, area=Area.objects.get(), kind="mending", name="Knitreed", dice="80")
    gm.do("forage", by=bo, area=Area.objects.get(), herb=Herb.objects.get(), dice="90")
    told = Sheet(gm, "journal/recap/").values["text"]
    assert "[[Ann]] and [[Bo]] each turn up a dose of [[Knitreed]]." in told


def test_a_dose_is_told_by_what_it_passed_for_and_what_it_is(gm, ann):
    gm.do("add_area", name="Fen", environment="Marsh", vegetation="lush")
    gm.do("forage", by=ann, area=Area.objects.get(), kind="mending", name="Knitreed", dice="80")
    gm.do("mistake_find", who=ann, dose=gm.character("Ann").doses[0], kind="weed")
    gm.do("add_dose", who=ann, herb=Herb.objects.get(), count=1, look="a pale frond")
    for dose in gm.character("Ann").doses:
        gm.do("identify", by=ann, who=ann, dose=dose, dice="95")
    told = Sheet(gm, "journal/recap/").values["text"].replace("[[", "").replace("]]", "")
    assert "Ann finds that what passed for Knitreed is really useless weed." in told
    assert "Ann identifies an unknown herb as Knitreed." in told
