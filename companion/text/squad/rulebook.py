"""The rules that a refusal can cite, in our own words."""

from companion.text.language import Language
from companion.text.words import RuleText


def rulebook(t: Language) -> dict[str, RuleText]:
    return {
        "K7": RuleText(
            t("The squad moves first."),
            t(
                "Play then goes in seat order. A faction is out when its leader dies. A player "
                "with nothing left is skipped and spends no hour."
            ),
        ),
        "K8": RuleText(
            t("A turn takes one of the day's 24 hours, and ends with one step of the clock piece."),
            t("Play starts on the red triangle, and that start is not a midnight."),
        ),
        "K11": RuleText(
            t("Each midnight brings one daily event, for everyone or for its opener alone."),
            t("Players open them in turn. A drawn card stays out until the deck is empty."),
        ),
        "K12": RuleText(reading=t("A card can change numbers, or close places, for some hours.")),
        "K13": RuleText(
            t("Only an event or the story brings the black trader, to a random place, for a day.")
        ),
        "K15": RuleText(
            reading=t(
                "The trader stays exactly 24 game hours. A buyer stands on his cell or beside "
                "it, and each item sells once a visit."
            )
        ),
        "K16": RuleText(
            t("Tasks, valuables and kills give experience, which is handed in at headquarters."),
            t("Any living hero there hands in all of it. Only banked points can be spent."),
        ),
        "K17": RuleText(
            t("Points raise attributes, recharge skills and buy things. Shops sell weapons."),
            t("Training and recharging are free actions at headquarters. There is no credit."),
        ),
        "K18": RuleText(
            t("High attributes give a class and its skills. A used skill needs recharging."),
            t("Strength gives lives and heavy weapons, speed steps, and intellect accuracy."),
        ),
        "K19": RuleText(t("An implant improves a hero and stays in for good.")),
        "K30": RuleText(reading=t("A shot hurts only enemies.")),
        "K34": RuleText(
            t("A hero at zero lives loses the clinical-death token, and next time dies for good."),
            t("The hero stays in place with half of full lives, rounded up."),
        ),
        "K37": RuleText(
            t("Colonel Bake gives tasks, one-off or repeatable, each with a reward."),
            t("The table can always tick a task by hand."),
        ),
    }
