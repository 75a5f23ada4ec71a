"""Refusals in words."""

from companion.errors import Refusal, Words


def refusal_words(refusal: Refusal) -> Words:
    return refusal.given
