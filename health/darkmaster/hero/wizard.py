"""Making a hero, a step at a time. Every tap is kept in a draft, and the last step takes the action."""

from collections.abc import Sequence
from functools import partial

from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from campaign.accounts.access import Request, seated
from campaign.models import Member
from campaign.play.party import Party
from campaign.play.pipeline import take
from campaign.play.script import as_posted
from campaign.refusal import Refusal, objection
from campaign.views.replies import done
from campaign.words import whole_number
from health.darkmaster.hero import suggestions
from health.darkmaster.hero.actions.making import MakeHero
from health.darkmaster.hero.models.making import HeroDraft
from health.darkmaster.hero.steps import STEPS, WizardStep
from health.darkmaster.hero.suggestions import Answers

# Longer than any field takes, so that what is too long is still refused.
LONGEST_ANSWER = 2000
LAST = len(STEPS) - 1


def _given(answers: Answers) -> Answers:
    return {name: value for name, value in answers.items() if value not in ("", "0")}


class Wizard:
    """The draft holds what the member has chosen. A step that they have left as it was suggested is not
    in it, and so goes on following their earlier choices."""

    def __init__(self, member: Member, draft: HeroDraft) -> None:
        self.member, self.draft, self.party = member, draft, Party.of(member)

    def form(self, answers: Answers) -> MakeHero:
        return MakeHero(self.party, self.member, as_posted(answers))

    def answers(self, steps: Sequence[WizardStep]) -> Answers:
        answers: Answers = {}
        for step in steps:
            own = {name: value for name in step.fields if (value := self.draft.answers.get(name)) is not None}
            answers |= step.fit(own, partial(self.form, answers))
        return answers

    def so_far(self) -> Answers:
        """An example answers steps that have not been opened yet."""
        steps = [step for n, step in enumerate(STEPS) if n <= self.draft.reached or not step.suggest]
        return self.answers(steps)

    def note(self, place: int, posted: QueryDict) -> None:
        step = STEPS[place]
        own = {name: posted.get(name, "").replace("\0", "")[:LONGEST_ANSWER] for name in step.fields}
        self.draft.answers |= own
        if step.suggest and _given(own) == _given(step.suggest(self.form(self.answers(STEPS[:place])))):
            self.forget(step)

    def forget(self, step: WizardStep) -> None:
        self.draft.answers = {name: v for name, v in self.draft.answers.items() if name not in step.fields}

    def first_fault(self, through: int) -> tuple[int, str] | None:
        """The first step that cannot stand, with the rule that it breaks unless a field says so itself."""
        form = self.form(self.answers(STEPS[: through + 1]))
        for place, step in enumerate(STEPS[: through + 1]):
            if form.errors.keys() & step.fields:
                return place, ""
            if reason := objection(partial(step.require, form)):
                return place, reason
        return None

    def page(self, request: Request, place: int, refusal: str | None = None) -> HttpResponse:
        form = self.form(self.so_far())
        if refusal is None:
            form.errors.clear()
        context = {
            "form": form,
            "step": STEPS[place],
            "number": place + 1,
            "steps": STEPS,
            "reached": self.draft.reached + 1,
            "refusal": refusal,
            "examples": suggestions.EXAMPLES if self.draft.reached == 0 else (),
            "template": f"darkmaster/hero/{STEPS[place].key}.html",
        }
        return render(request, "darkmaster/hero/wizard.html", context)

    def go(self, request: Request, place: int, fragment: str = "") -> HttpResponse:
        self.draft.reached = max(self.draft.reached, place)
        self.draft.keep()
        return redirect(f"{request.path}?step={place + 1}{fragment}")

    def refuse(self, request: Request, place: int, reason: str) -> HttpResponse:
        self.draft.reached = max(self.draft.reached, place)
        self.draft.keep()
        return self.page(request, place, reason)

    def answer(self, request: Request, place: int) -> HttpResponse:
        posted, step, draft = request.POST, STEPS[place], self.draft
        self.note(place, posted)
        if request.htmx:
            draft.keep()
            return self.page(request, place)
        if "restart" in posted:
            draft.clear()
            return self.go(request, 0)
        if posted.get("example") in suggestions.EXAMPLES:
            draft.answers |= suggestions.example(str(posted["example"]))
        elif posted.get("stats_for") in suggestions.EXAMPLES:
            draft.answers |= suggestions.stats(str(posted["stats_for"]))
        elif "suggest" in posted:
            self.forget(step)
        elif "clear" in posted:
            draft.answers |= dict.fromkeys(step.fields, "")
        elif (wanted := _place(posted.get("go", ""))) is None or wanted > place:
            return self.advance(request, place, wanted)
        else:
            return self.go(request, wanted, "#backgrounds" if wanted == place else "")
        return self.go(request, place)

    def advance(self, request: Request, place: int, wanted: int | None) -> HttpResponse:
        if wanted is None and place < LAST:
            wanted = place + 1
        if fault := self.first_fault(LAST if wanted is None else wanted - 1):
            return self.refuse(request, *fault)
        if wanted is not None:
            return self.go(request, wanted)
        try:
            data = as_posted(self.answers(STEPS) | {"key": request.POST.get("key", "")})
            self.draft.made, next_page = take(MakeHero, self.member, data)
        except Refusal as refusal:
            return self.refuse(request, place, str(refusal))
        self.draft.keep()
        return done(request, self.draft.made, next_page)


def _place(number: str) -> int | None:
    found = whole_number(number)
    return found - 1 if found and found <= len(STEPS) else None


@never_cache
@require_http_methods(["GET", "POST"])
@seated
def make_hero(request: Request, member: Member) -> HttpResponse:
    draft = HeroDraft(member=member) if member.borrowed else HeroDraft.of(member)
    if draft.made and draft.made.stands:
        if request.method == "POST" and request.POST.get("key") == draft.made.key:
            cast = member.campaign.url("cast")
            return HttpResponse(status=204) if request.htmx else done(request, draft.made, cast)
        draft.clear()
    asked = _place(request.POST.get("step") or request.GET.get("step", ""))
    wizard, place = Wizard(member, draft), draft.reached if asked is None else min(asked, draft.reached)
    if request.method == "GET" or place != asked:
        return wizard.page(request, place)
    return wizard.answer(request, place)
