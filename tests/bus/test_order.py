from hypothesis import given
from hypothesis import strategies as st

from touchline.bus.outbox import CAPACITY, Outbox
from touchline.bus.roster import SILENCE, Roster
from touchline.bus.sequence import EventSequence
from touchline.bus.topics import BY_NAME
from touchline.messages.events import Event, JournalPage
from touchline.messages.status import Status

JOURNAL = [Event(number=number, kind="pass", cycle=number) for number in range(1, 31)]


@given(st.lists(st.sampled_from(JOURNAL), max_size=60))
def test_however_events_are_lost_repeated_or_shuffled_each_is_handed_on_once_in_order(arrivals):
    sequence, handed = EventSequence(), []
    sequence.hear_of(len(JOURNAL))
    for event in arrivals:
        sequence.add(event)
        handed += iter(sequence.next, None)
    while request := sequence.request(now=0):
        sequence.add_page(JournalPage(events=JOURNAL[request.first - 1 :][:4], first_event=1, last_event=len(JOURNAL)))
        handed += iter(sequence.next, None)
    assert handed == JOURNAL


def test_the_journal_corrects_an_event_with_a_wild_number():
    sequence = EventSequence()
    sequence.add(Event(number=10**9, kind="pass", cycle=0))
    assert sequence.is_behind
    sequence.add_page(JournalPage(events=[], first_event=1, last_event=0))
    assert not sequence.is_behind


def test_a_full_outbox_drops_old_events_and_keeps_the_latest_state():
    outbox = Outbox()
    outbox.put("m", BY_NAME["ledger"], "", "old")
    outbox.put("m", BY_NAME["ledger"], "", "new")
    for number in range(2 * CAPACITY):
        outbox.put("m", BY_NAME["events"], "", str(number))
    payloads = [parcel.payload for parcel in outbox.take(10 * CAPACITY)]
    assert payloads == ["new", *map(str, range(CAPACITY + 1, 2 * CAPACITY))]


def test_a_paused_rival_stops_counting():
    now = 0
    roster = Roster(lambda: now)
    older, newer = (Status(service="learner", instance=str(n), state="up", started_at=n) for n in (1, 2))
    roster.note("2", newer)
    assert roster.rivals_of(older) == [newer]
    now = SILENCE
    assert roster.rivals_of(older) == []
