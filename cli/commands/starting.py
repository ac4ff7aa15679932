"""Starting a campaign."""

from typing import Any

import ledger

from ..app import App
from ..flags import argument, option
from ..verbs import pairs, verb


@verb(
    "init",
    'init "Operation Nightjar" --rules spycraft --set dice=table',
    "writes",
    argument("title", required=False),
    option("--rules", required=True, metavar="NAME_OR_FILE", help="`rules list` shows the names."),
    option("--set", "options", multiple=True, metavar="OPTION=VALUE", help="Repeatable."),
)
def init(app: App, options: tuple[str, ...], **inputs: Any) -> None:
    """Start a campaign."""
    from ..render.rules import first_command

    app.check_no_campaign_open("init")
    campaign = ledger.Campaign.create(app.db, options=pairs(options, "OPTION=VALUE"), **inputs)
    title, rules = campaign.status().title, campaign.rules()
    app.show(
        {"action": 1, "kind": "init", "title": title, "rules": rules.name, "db": campaign.location},
        lambda: [
            f"#1  {title} begins, under {rules.name}, in {campaign.location}",
            f"    Next: {first_command(rules)}",
        ],
        rules.warnings,
    )
