"""What the robots were told, against what the server holds afterwards."""

from collections import Counter

from tests.faults.robots import batch_of, request_for

CHECKS = (
    "Acknowledged results lost",
    "Results stored twice",
    "Keys with two batches",
    "Experiments handed out twice",
    "Experiments that no robot was given",
    "Unexpected replies",
)


def _repeated(things):
    return [thing for thing, count in Counter(things).items() if count > 1]


def audit(http, robots):
    """For each of `CHECKS`, the cases that were found. The robots have finished, and the server is whole."""

    def get(path):
        return http.get(path).raise_for_status().json()

    stored = {
        (campaign["id"], one["id"]): one
        for campaign in get("/campaigns")["campaigns"]
        for one in get(f"/campaigns/{campaign['id']}/experiments")["experiments"]
    }
    acknowledged = [row for robot in robots for row in robot.acknowledged]
    given = {asked: batches for robot in robots for asked, batches in robot.batches.items()}

    def asked_again(campaign, key):
        return batch_of(http.post(f"/campaigns/{campaign}/suggest", json=request_for(key)).raise_for_status().json())

    handed = [(campaign, *point) for (campaign, _), batches in given.items() for point in set().union(*batches)]
    ids = [(campaign, number) for campaign, number, _ in handed]
    recipes = [(campaign, recipe) for campaign, _, recipe in handed]
    unclaimed = stored.keys() - {(campaign, number) for campaign, number, _ in acknowledged} - set(ids)
    found = (
        [row for row in acknowledged if stored.get(row[:2], {}).get("outcomes") != row[2]],
        [place for place in unclaimed if stored[place].get("outcomes")],
        [asked for asked, batches in given.items() if batches != {asked_again(*asked)}],
        _repeated(ids) + _repeated(recipes),
        [place for place in unclaimed if not stored[place].get("outcomes")],
        [surprise for robot in robots for surprise in robot.surprises],
    )
    return dict(zip(CHECKS, found, strict=True))


def breaches(findings):
    return {check: cases for check, cases in findings.items() if cases}
