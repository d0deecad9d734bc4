"""The trainer: one problem after another, in core ipywidgets."""

from collections.abc import Callable
from importlib.resources import files
import random

import ipywidgets as widgets

from ..tutor.stored import NOT_ATTEMPTED
from ..views.stills import WidgetWithStill
from ..views.tables import inert
from . import places, standing
from .attempt import Attempt
from .drafts import Kind
from .echo import Echo
from .problems import Problem, Text, draw, kinds_of, problem
from .record import HINTED, MISSED, RIGHT, Record
from .sheet import Sheet, announced, discard

STYLE = f"<style>{files(__package__).joinpath('trainer.css').read_text('utf-8')}</style>"
FINISHED = {
    RIGHT: "All is right, at the first try.",
    HINTED: "All is right, with a hint.",
    MISSED: "All is right now. This kind will come again, so that you can do it without help.",
}
NO_KINDS = "These chapters have no problems on these topics. Choose more chapters or other topics."


class Trainer(WidgetWithStill):
    def __init__(self, topic: str | None, seed: int | None) -> None:
        first = problem(topic, seed=seed)  # which refuses a bad topic or seed
        self._wanted = kinds_of(topic)
        self._rng = random.Random(first.seed)
        self._route, self._folder = places.route(), places.own_folder()
        self._record = Record(places.practice_folder())
        self._echo = Echo()

        self._desk = widgets.Box()
        self._message, self._note = widgets.HTML(), widgets.HTML()
        self._chapter, self._standing = _place_for_links(), _place_for_links()
        self._next = self._button("Next problem", self._go_on)
        buttons = [
            self._button("Check", self._check),
            self._button("Hint", self._hint),
            self._button("Solution", self._solution),
            self._next,
        ]
        self._ticks = [self._tick(name, topic) for name in standing.topics()]
        self._last_chapter = self._chapter_menu()
        super().__init__(
            [
                self._desk,
                widgets.Box(buttons).add_class("conjugacy-row"),
                self._message,
                self._chapter,
                _heading("What to practise", "With no topic ticked, you get all of them."),
                widgets.Box(self._ticks).add_class("conjugacy-row"),
                self._last_chapter,
                _heading("Your standing", "It counts your latest problems of each kind."),
                self._note,
                self._standing,
                widgets.HTML(STYLE),
            ]
        )
        self.add_class("conjugacy-trainer")
        self._pose(self._drawn(last="") if seed is None else first)
        self._show_standing()

    def _button(self, label: str, action: Callable[[], None]) -> widgets.Button:
        button = widgets.Button(description=label)
        button.on_click(lambda _: self._when_typed(action))
        return button

    def _tick(self, name: str, topic: str | None) -> widgets.Checkbox:
        is_asked_for = topic is not None and name == self._wanted[0].topic
        tick = widgets.Checkbox(is_asked_for, description=name, indent=False)
        tick.observe(lambda _: self._topics_chosen(), "value")
        return tick

    def _chapter_menu(self) -> widgets.Dropdown:
        chapters = sorted({kind.chapter for kind in kinds_of(None)})
        options = [(self._route.chapter_title(name), name) for name in chapters[:-1]]
        options.append(("all chapters", chapters[-1]))
        menu = widgets.Dropdown(options=options, value=chapters[-1], description="Chapters, up to")
        menu.observe(lambda _: self._when_typed(self._follow_choice), "value")
        return menu

    def _when_typed(self, action: Callable[[], None]) -> None:
        """Act once her last keystroke is here, unless another problem is on show by then."""
        attempt = self.attempt

        def act() -> None:
            if self.attempt is attempt:
                action()

        self._echo.then(act)

    def _focus(self, widget: widgets.DOMWidget) -> None:
        if hasattr(widget, "focus"):  # ipywidgets 7 cannot move the focus
            widget.focus()

    # Choosing a problem.

    def _kinds(self) -> list[Kind]:
        return [kind for kind in self._wanted if kind.chapter <= self._last_chapter.value]

    def _drawn(self, last: str) -> Problem:
        kind = standing.next_kind(self._kinds(), self._record.results(), last, self._rng)
        return draw(kind, self._rng.randrange(10**9))

    def _pose(self, posed: Problem) -> None:
        before = self._desk.children
        self.attempt = Attempt(posed, self._settled)
        self.sheet = Sheet(posed, self._entered)
        self._desk.children = [self.sheet]
        _fill(self._chapter, "")
        self._say("")
        for sheet in before:
            discard(sheet)

    def _go_on(self) -> None:
        if not self._kinds():
            self._say(NO_KINDS)
            return
        self._pose(self._drawn(last=self.attempt.problem.kind))
        self._when_typed(self._focus_on_open_part)  # by then, the browser has made the boxes

    def _topics_chosen(self) -> None:
        ticked = [tick.description for tick in self._ticks if tick.value]
        self._wanted = [kind for kind in kinds_of(None) if kind.topic in ticked or not ticked]
        self._when_typed(self._follow_choice)

    def _follow_choice(self) -> None:
        """A problem that she has begun stays."""
        names = [kind.name for kind in self._kinds()]
        if not names:
            self._say(NO_KINDS)
        elif self.attempt.problem.kind in names:
            self._say("")
        elif any(self.sheet.typed().values()):
            self._say("Your choice holds from the next problem on.")
        else:
            self._pose(self._drawn(last=""))

    # Working on it.

    def _entered(self, letter: str, name: str) -> None:
        box = self.sheet.parts[letter].boxes[name]

        def text_followed(_: object) -> None:
            box.unobserve(text_followed, "value")
            self._check_or_move_on(letter, name)

        if not self._echo.is_heard:  # then nothing tells us whether new text is on its way
            box.observe(text_followed, "value")
        self._when_typed(lambda: self._check_or_move_on(letter, name))

    def _check_or_move_on(self, letter: str, name: str) -> None:
        """Enter leads to the part's next empty box, and checks once there is none."""
        part = self.sheet.parts[letter]
        box = part.box_to_fill()
        if part.boxes[name].value.strip() and not box.value.strip():
            self._focus(box)
        else:
            self._check(stay_in=letter)

    def _check(self, stay_in: str = "") -> None:
        attempt = self.attempt
        before = dict(attempt.verdicts)
        attempt.check(self.sheet.typed())
        for letter, verdict in attempt.verdicts.items():
            is_news = verdict != before.get(letter)
            if is_news or letter in attempt.open_parts:
                self.sheet.parts[letter].show_verdict(verdict)

        if attempt.result and not attempt.open_parts:
            self._say(FINISHED[attempt.result])
            self._focus(self._next)
            return
        is_blank = all(verdict.status == NOT_ATTEMPTED for verdict in attempt.verdicts.values())
        self._say("Type an answer into a box first." if is_blank else "")
        if stay_in not in attempt.open_parts:
            self._focus_on_open_part()

    def _focus_on_open_part(self) -> None:
        for letter in self.attempt.open_parts[:1]:
            self._focus(self.sheet.parts[letter].box_to_fill())

    def _hint(self) -> None:
        letter = self.attempt.hint()
        if letter is None:
            self._say("All is right, so you need no hint.")
            return
        self.sheet.parts[letter].show_hint()
        self._show_chapter()
        self._focus(self.sheet.parts[letter].box_to_fill())

    def _solution(self) -> None:
        self.attempt.see_solution()
        for part in self.sheet.parts.values():
            part.show_solution()
        self._focus(self._next)

    def _settled(self, kind: str, result: str) -> None:
        self._record.add(kind, result)
        self._show_chapter()
        self._show_standing()

    # What she is told.

    def _say(self, words: str) -> None:
        self._message.value = announced(f"<p>{inert(words)}</p>") if words else ""

    def _show_chapter(self) -> None:
        """Not from the start, since the chapter would tell her which model applies."""
        chapter = self._route.chapter_link(self.attempt.problem.chapter, self._folder)
        _fill(self._chapter, f"<p>Read about it in {chapter}.</p>")

    def _show_standing(self) -> None:
        found = standing.standings(self._record.results())
        _fill(self._standing, standing.standings_html(found, self._route, self._folder))
        note = self._record.note
        self._note.value = announced(f"<p><strong>{inert(note)}</strong></p>") if note else ""

    def __repr__(self) -> str:
        return str(_still())

    def still(self) -> dict[str, str]:
        """A sample that is always the same."""
        return {"text/html": _still()._repr_html_()}


def _still() -> Text:
    sample = problem("update_proportion", seed=1)
    return Text(f"Run this cell to start the trainer. It asks problems like this:\n\n{sample.text}")


def _heading(title: str, remark: str) -> widgets.HTML:
    return widgets.HTML(f'<p class="conjugacy-heading"><strong>{title}.</strong> {remark}</p>')


def _place_for_links() -> widgets.Output | widgets.HTML:
    """JupyterLab opens a relative link in an Output, but not in an HTML widget.

    With ipywidgets 7, one Output keeps the classic Notebook from showing the trainer at all.
    """
    return widgets.HTML() if widgets.__version__.startswith("7.") else widgets.Output()


def _fill(place: widgets.Output | widgets.HTML, html: str) -> None:
    if isinstance(place, widgets.HTML):
        place.value = html
    else:
        shown = {"output_type": "display_data", "data": {"text/html": html}, "metadata": {}}
        place.outputs = (shown,) if html else ()
