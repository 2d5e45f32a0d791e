"""Deals played out card by card, for the tests of the pages that follow them."""

# Catch the Ten, from Foster's Complete Hoyle (1914). Dev deals, hearts are trumps, and the book
# scores it 30 to Ann & Cal by honours and 2 to Bea & Dev by cards.
FOSTER = [
    ["DQ", "DK", "D8", "D9"],
    ["CK", "CJ", "C8", "CA"],
    ["C7", "C9", "C6", "S6"],
    ["SJ", "SK", "SA", "S8"],
    ["SQ", "DJ", "S9", "DA"],
    ["S7", "D7", "S10", "CQ"],
    ["D10", "D6", "HQ", "HA"],
    ["H9", "H6", "HK", "H7"],
    ["HJ", "H8", "C10", "H10"],
]
FOSTER_ENTRY = {"dealer": 3, "trump": "H", "play": FOSTER}
FOSTER_TABLE = {"game": "scotch_whist", "sides": 2, "first_dealer": 3}

_RANKS = ["A", "K", "Q", "J", "10", "9", "8", "7", "6", "5", "4", "3", "2"]
# Each player holds one suit. With Dev dealing and spades trumps, Ann takes all thirteen.
A_SUIT_EACH = [[suit + rank for suit in "SHDC"] for rank in _RANKS]


def cards_of(tricks):
    return [card for trick in tricks for card in trick]


def with_one_revoke():
    """No-trumps, Dev dealing. Bea holds the Two of Spades, and keeps it from Ann's first lead.

    She plays it to the second. Ann takes twelve tricks with spades, then loses the Two of Hearts.
    """
    tricks = [list(trick) for trick in A_SUIT_EACH]
    tricks[1][1], tricks[12][0], tricks[12][1] = "S2", "H2", "HK"
    return tricks
