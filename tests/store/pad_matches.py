"""Matches that between them hold every entry of the score pad."""

PAD_MATCHES = (
    "new all-fives Ada Ben Cy; Ada: 6-6; 6-1; 6-2; left 5; mend before 3 1-4; set keyed=scores;"
    "mark Ben 10; won Ben 15; join José 5; round 5 0 10 0; seat Cy Di; won Di 20; strike 2;"
    "won Ada 25 --hand 1; leave Ben; set target=300; mark José 5; finish",
    "new mexican-train Ada Ben Cy; round 12 30 0; fill Ada 5; fill Ben 0 Cy 7; join Di;"
    "round 1 2 3 0; round 10 30 0 --hand 1; round 9 9 9 0; strike 4; fill Di 4",
    "new dominican Us Them; won Us 35; won Them 20; seat Us Home; won Them 35 --hand 1",
    "new tally Ada Ben --hands 3; round 1 2; score Ada 4; score Ben 3; won Ada 2",
)


def enter_all(table, lines):
    for line in lines.split(";"):
        state = table.enter(line.strip())
    return state
