from table.models.fights import Foe, Hazard, Opponent
from table.models.rolls import QUESTIONS, Ask, Request, Roll
from table.models.story import Clock, GameSession, Handout, Note

__all__ = [
    "QUESTIONS",
    "Ask",
    "Clock",
    "Foe",
    "GameSession",
    "Handout",
    "Hazard",
    "Note",
    "Opponent",
    "Request",
    "Roll",
]
