"""Rolling an attack, from the shot leaving the barrel to the last of its effects."""

from abc import abstractmethod

from engine.effects.payloads import Afflict
from engine.hexes.grid import Cell
from engine.rules.circumstances import total
from engine.rules.outcomes import Cause, apply
from engine.rules.stage import called
from engine.rules.strikes import Strike, result_of
from engine.rules.xaos import fudge
from engine.rules.xaos.blow import Landing, Plan, drops
from engine.rules.xaos.build import Fighter, XaosStage
from engine.rules.xaos.checks import shown
from engine.rules.xaos.defence import Defence, defences, spend
from engine.rules.xaos.destiny import CHALLENGE, challenge
from engine.rules.xaos.entries import Weapon
from engine.rules.xaos.fudge import Faces
from engine.rules.xaos.kit import ready
from engine.rules.xaos.sheet import BODY, Sheet
from engine.rules.xaos.wounds import Wound, inflict, knock_out, needed_to_drop
from engine.world.commands import Prompt
from engine.world.events import Roll


class OpposedStrike(Strike[Sheet]):
    """One attack roll, which each victim defends against."""

    weapon: Weapon

    @abstractmethod
    def plan(
        self,
        stage: XaosStage,
        actor: Fighter,
        victim: Fighter,
        origin: Cell,
        aimed_at: Cell,
        defence: Defence | None = None,
    ) -> Plan:
        """Against a defence, or else against the victim's best."""

    async def deliver(self, stage: XaosStage, actor: Fighter, target: Fighter) -> None:
        weapon, cell, played = self.weapon, target.cell, stage.is_played
        ready(stage, actor, weapon)
        faces = fudge.roll(stage.dice_of(actor, "Attack"), weapon.element == "sonic")
        shortfall = 0
        for victim in self.victims(stage, actor, target, actor.cell):
            if victim.status != "up":
                continue
            defence = await _choose(stage, actor, victim, weapon) if played(victim) else None
            plan = self.plan(stage, actor, victim, actor.cell, cell, defence)
            spend(victim, plan.defence)
            parry = fudge.roll(stage.dice_of(victim, "Defence"))
            landing = plan.land(faces.throw, parry.throw)
            if not landing.hit and victim is target and played(actor):
                trouble = f"against {parry.throw.total + plan.blow.defence:+}, and miss"
                faces = await challenge(stage, actor, faces, trouble, improved=plan.blow.sonic)
                landing = plan.land(faces.throw, parry.throw)
            if landing.wounds and victim.sheet.destiny >= CHALLENGE:
                parry = await _tempt_fate(stage, victim, weapon, plan, faces, parry)
                landing = plan.land(faces.throw, parry.throw)

            rolls = _shown(plan, faces, parry) if stage.watched else ()
            result = result_of(landing.hit, landing.critical, faces.throw.fumble)
            self.announce(stage, actor, victim, rolls, result, is_target=victim is target)
            if landing.hit:
                lethal = "non-lethal" not in weapon.properties
                wound = Wound(landing.wounds, landing.absorbed, BODY, weapon.element, lethal)
                inflict(stage, victim, wound)
                if landing.critical:
                    await _critical_effects(stage, actor, victim, weapon, landing)
                await self.follow_through(stage, actor, victim, landing.wounds)
            elif victim is target:
                lead = faces.throw.total + plan.blow.attack - parry.throw.total - plan.blow.defence
                shortfall = max(1, 1 - lead)
        actor.sheet.budget.aim = 0
        fumbled = faces.throw.fumble
        if shortfall and (
            "jams-on-miss" in weapon.properties or (fumbled and "jams" in weapon.properties)
        ):
            # A critical failure takes a round to clear for each level of failure.
            actor.sheet.jammed[weapon.id] = stage.round + (shortfall if fumbled else 1)
            stage.say(actor, f"find the {weapon.name} jammed", success=False)
        await self.resound(stage, actor.cell, cell, 0 if fumbled else weapon.damage + 1)


def _shown(plan: Plan, attack: Faces, parry: Faces) -> tuple[Roll, ...]:
    return shown("attack", attack, plan.attack), shown(plan.defence.name, parry, plan.defence[1])


async def _choose(stage: XaosStage, attacker: Fighter, target: Fighter, weapon: Weapon) -> Defence:
    options = defences(stage, attacker, target, weapon, attacker.cell)
    if len(options) == 1:
        return options[0]
    question = f"Here comes {called(attacker)}, with the {weapon.name}. How do you defend?"
    labels = tuple(f"{o.name.capitalize()} {total(o.modifiers):+}" for o in options)
    return options[await stage.ask(target, Prompt("defence", question, labels))]


async def _tempt_fate(
    stage: XaosStage, victim: Fighter, weapon: Weapon, plan: Plan, attack: Faces, parry: Faces
) -> Faces:
    """Destiny can reroll a defence that has let a wound through, but not a mere guard."""
    if plan.defence.name == "guard":
        return parry
    needed = needed_to_drop(stage, victim, lethal="non-lethal" not in weapon.properties)

    def saves(new: fudge.Throw) -> bool:
        return not drops(plan.land(attack.throw, new), needed, "blackout" in weapon.properties)

    wounds = plan.land(attack.throw, parry.throw).wounds
    trouble = f"against {attack.throw.total + plan.blow.attack:+}, and will take {wounds}"
    return await challenge(stage, victim, parry, trouble, None if saves(parry.throw) else saves)


async def _critical_effects(
    stage: XaosStage, attacker: Fighter, target: Fighter, weapon: Weapon, landing: Landing
) -> None:
    if "blackout" in weapon.properties and landing.wounds and target.status == "up":
        knock_out(stage, target, landing.wounds, fleeting=landing.wounds)
    effects = [
        effect
        for effect in weapon.on_critical
        if target.sheet.in_hand or effect != Afflict(condition="disarmed")
    ]
    cause = Cause(weapon.name, attacker, degree=max(1, landing.wounds))
    await apply(stage, effects, cause, target.cell, target)
