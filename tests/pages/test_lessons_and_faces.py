from pathlib import Path

from tables import coach, labels, lessons
from tables.engine import faces, legality
from tests.engine.game import Game

ROOT = Path(__file__).parents[2]


def test_each_lesson_teaches_the_coachs_move_and_ends_as_its_words_say():
    endings = []
    for lesson in lessons.LESSONS:
        game = Game(lesson.cards, preset="simple").bet(10)
        for question in lesson.questions:
            asked = legality.hint_situation(game.table, "p0", 0, game.seat()["prompt"])
            assert coach.advise(asked).best == question.answer
            game.play(question.answer)
        endings.append((game.hands, game.dealer, game.nets))
    assert endings == [
        (["20 total"], "17 total", [10]),
        (["18 total"], "18 total", [0]),
        (["20 total"], "19 total", [10]),
    ]


def test_every_colour_and_emblem_has_a_name_and_a_drawing():
    assert (tuple(labels.COLOURS), tuple(labels.EMBLEMS)) == (faces.COLOURS, faces.EMBLEMS)
    drawings = (ROOT / "templates/partials/emblems.html").read_text()
    styles = (ROOT / "static/css/faces.css").read_text()
    assert all(f'id="emblem-{emblem}"' in drawings for emblem in (*faces.EMBLEMS, faces.BOT_EMBLEM))
    assert all(f".face--{colour} " in styles for colour in faces.COLOURS)
