"""What the robots were told, against what the server holds afterwards.

A restore may lose the effect of a request that was open at some moment between the start of its backup and its own
end, and nothing else. Even then no number may come to mean another recipe, and no result may be stored twice.
"""

from collections import Counter

from tests.faults.robots import batch_of, recipe_of, request_for


def _repeated(things):
    return [thing for thing, count in Counter(things).items() if count > 1]


def at_risk(span, restores):
    return any(span.start <= restore.end and restore.start <= span.end for restore in restores)


def audit(http, robots, restores=()):
    """For each check, the cases that were found. The robots have finished, and the server is whole."""

    def get(path):
        return http.get(path).raise_for_status().json()

    def asked_again(campaign, key):
        return batch_of(http.post(f"/campaigns/{campaign}/suggest", json=request_for(key)).raise_for_status().json())

    stored = {
        (campaign["id"], one["id"]): one
        for campaign in get("/campaigns")["campaigns"]
        for one in get(f"/campaigns/{campaign['id']}/experiments")["experiments"]
    }
    acknowledged = [row for robot in robots for row in robot.acknowledged]
    given = {key: batches for robot in robots for key, batches in robot.batches.items()}
    asked = {key: request for robot in robots for key, request in robot.asked.items()}
    cancelled = {(campaign, number): span for robot in robots for campaign, number, span in robot.cancelled}
    safe = {key for key, (_, span) in asked.items() if not at_risk(span, restores)}
    # A job that was unfinished in the backup is done again, perhaps for a robot that has moved on.
    redone = {(key[0], number) for key, (number, _) in asked.items() if key not in safe}

    def points(keys):
        return [(key[0], *point) for key in keys for point in set().union(*given[key])]

    def suggestion_of(place):
        return place[0], stored[place].get("suggestion")

    def is_lost(row):
        outcomes = stored.get(row[:2], {}).get("outcomes")
        return outcomes != row.outcomes and (outcomes or not at_risk(row.span, restores))

    numbers = [point[:2] for point in points(given)]
    meanings = {*points(given), *(row[:3] for row in acknowledged)}
    meanings |= {(*place, recipe_of(one)) for place, one in stored.items()}
    unclaimed = stored.keys() - {row[:2] for row in acknowledged} - set(numbers)
    return {
        "Acknowledged results lost": list(filter(is_lost, acknowledged)),
        "Results stored twice": [place for place in unclaimed if stored[place].get("outcomes")],
        "Numbers that meant two recipes": _repeated(meaning[:2] for meaning in meanings),
        "Keys with two batches": [key for key in safe if given[key] != {asked_again(*key)}],
        "Experiments handed out twice": _repeated(numbers) + _repeated(point[::2] for point in points(safe)),
        "Experiments that no robot was given": [
            place
            for place in unclaimed
            if not stored[place].get("outcomes") and suggestion_of(place) not in redone | cancelled.keys()
        ],
        "Experiments pending after a cancellation": [
            place
            for place, one in stored.items()
            if one["status"] == "pending"
            and (span := cancelled.get(suggestion_of(place)))
            and not at_risk(span, restores)
        ],
        "Unexpected replies": [
            *(surprise for robot in robots for surprise in robot.surprises),
            *(refusal for robot in robots for refusal, span in robot.forgotten if not at_risk(span, restores)),
        ],
    }


def breaches(findings):
    return {check: cases for check, cases in findings.items() if cases}
