"""A slow second opinion that shares no code or method with the coach.

It deals in the table's order (hole card, player, dealer), one card at a time, with plain probabilities.
"""

from collections import Counter
from functools import cache

from tables.engine.cards import DECK, VALUES


def odds(text):
    won, staked = text.split(":")
    return int(won) / int(staked)


def points(hand):
    return sum(hand) + 10 if 1 in hand and sum(hand) <= 11 else sum(hand)


def plus(hand, value):
    return tuple(sorted((*hand, value)))


def next_cards(shoe):
    """Each value that can come, its chance, and the shoe after it."""
    size = sum(shoe)
    for index, count in enumerate(shoe):
        if count:
            yield index + 1, count / size, (*shoe[:index], count - 1, *shoe[index + 1 :])


class BruteForce:
    def __init__(self, situation):
        self.rules = situation.rules
        self.up = VALUES[situation.up_card]
        self.hand = tuple(sorted(VALUES[card] for card in situation.hand))
        left = Counter(VALUES[card] for card in DECK * self.rules.decks)
        left.subtract(VALUES[card] for card in (*situation.hand, situation.up_card, *situation.other_cards))
        self.shoe = tuple(left[value] for value in range(1, 11))
        self.dealer = cache(self.dealer)
        self.best = cache(self.best)
        self.split_hand = cache(self.split_hand)

    def values(self):
        return {action: getattr(self, action)(self.hand, self.shoe) for action in ("stand", "hit", "double")}

    def split_once(self):
        """Both hands of a split that cannot be split again, each played without regard to the other."""
        drawn = self.player_cards(self.shoe)
        return 2 * sum(p * self.split_hand(plus(self.hand[:1], value), rest) for value, p, rest in drawn)

    def split_hand(self, hand, shoe):
        if self.has_ended(hand) or (self.hand[0] == 1 and self.rules.split_aces_one_card):
            return self.stand(hand, shoe)
        may_double = len(hand) == 2 and self.rules.double and self.rules.double_after_split
        alone = tuple(count + (value == self.hand[0]) for value, count in enumerate(shoe, 1))
        move = max([self.stand, self.hit, *[self.double] * may_double], key=lambda move: move(hand, alone))
        if move != self.hit:
            return move(hand, shoe)
        return sum(p * self.split_hand(plus(hand, value), rest) for value, p, rest in self.player_cards(shoe))

    def holes(self, shoe):
        allowed = [hole for hole in next_cards(shoe) if {hole[0], self.up} != {1, 10}]
        passed_peek = sum(chance for _, chance, _ in allowed)
        return [(value, chance / passed_peek, rest) for value, chance, rest in allowed]

    def player_cards(self, shoe):
        chances = Counter()
        for _, hole_chance, rest in self.holes(shoe):
            for value, chance, _ in next_cards(rest):
                chances[value] += hole_chance * chance
        return [(value, chances[value], rest) for value, _, rest in next_cards(shoe) if chances[value]]

    def dealer(self, hand, shoe):
        """The chance of each final total, with a bust as 0."""
        if sum(hand) > 21 or (self.rules.dealer_charlie_busts and len(hand) == 5):
            return {0: 1}
        soft_17 = points(hand) == 17 and sum(hand) == 7
        if points(hand) >= 17 and not (soft_17 and self.rules.dealer_hits_soft_17):
            return {points(hand): 1}
        totals = {}
        for value, chance, rest in next_cards(shoe):
            for total, share in self.dealer(plus(hand, value), rest).items():
                totals[total] = totals.get(total, 0) + chance * share
        return totals

    def stand(self, hand, shoe):
        if sum(hand) > 21:
            return -1
        if self.rules.charlie and len(hand) == 5:
            return odds(self.rules.five_card_charlie_pays)
        if self.rules.charlie and len(hand) == 6:
            return odds(self.rules.six_card_charlie_pays)
        mine = points(hand)
        return sum(
            chance * share * ((mine > total) - (mine < total))
            for hole, chance, rest in self.holes(shoe)
            for total, share in self.dealer(plus((self.up,), hole), rest).items()
        )

    def hit(self, hand, shoe):
        return sum(p * self.best(plus(hand, value), rest) for value, p, rest in self.player_cards(shoe))

    def double(self, hand, shoe):
        return 2 * sum(p * self.stand(plus(hand, value), rest) for value, p, rest in self.player_cards(shoe))

    def best(self, hand, shoe):
        stand = self.stand(hand, shoe)
        return stand if self.has_ended(hand) else max(stand, self.hit(hand, shoe))

    def has_ended(self, hand):
        return (
            sum(hand) >= 21
            or (points(hand) == 21 and self.rules.stand_on_soft_21)
            or (len(hand) == 6 and self.rules.charlie)
        )
