"""The buttons and menus of a turn card. An NPC's weapons, actions and spells are only on the GM's private one."""

from contextlib import suppress
from zlib import crc32

from bot.records.characters import Character
from bot.records.fights import Fight, Fighter
from bot.table.core.snapshot import Table
from bot.table.fights import defences, spell_actions, turn_actions
from bot.table.fights.game import combat_of
from bot.ui.characters import sheet_menus
from bot.ui.core.controls import Button, Choice, Control, Style, Tap, Verb, menu
from bot.ui.fights import spell_cards
from bot.ui.fights.blow_lines import roughly
from rules.combat import Attack
from rules.errors import Refusal
from rules.language import Name, all_of, say, term

Rows = list[list[Control]]


def key(fighter: Fighter) -> str:
    """What stands for a fighter in a menu. One without a sheet has only their name, which may be too long."""
    return str(fighter.who.character or crc32(fighter.who.given.encode()))


class _Turn:
    """The controls for whoever is up."""

    def __init__(self, table: Table, fight: Fight) -> None:
        self._table, self._fight = table, fight
        self.who = next(iter(turn_actions.acting(table, fight)), None)
        self._foes = turn_actions.usual_foes(table, fight)
        self._attack: Attack | None = None
        if self.who and table.game.combat:
            with suppress(Refusal):
                self._attack = turn_actions.planned(table, fight, self.who, next(iter(self._foes), None))

    def _tap(self, verb: Verb, *details: str | int) -> Tap:
        return Tap(verb, self._table.id, self._fight.id, (self._fight.moment, *details))

    def buttons(self, *, in_private: bool) -> list[Control]:
        """The usual attack, and whether that or a spell ends the turn."""
        if not self.who:
            return []
        knows = in_private or not self.who.npc
        keeps = turn_actions.plan_of(self._table, self._fight, self.who).keeps_the_turn
        keep = Button(say("☑ Keep the turn") if keeps else say("Keep the turn"), self._tap(Verb.KEEP, int(not keeps)))
        if not (self._attack and self._foes):
            return [keep] if knows and spell_actions.held_by(self._table, self.who) else []
        if reload := turn_actions.reloading_first(self._table, self.who, self._attack):
            main = Button(term(reload), self._tap(Verb.ACTION, reload), Style.GOOD)
        else:
            tap = self._tap(Verb.ATTACK, turn_actions.digest(self._foes))
            main = Button(self._attack_label(self.who, self._attack.action * knows), tap, Style.GOOD)
        return [main, keep] if knows else [main]

    def _attack_label(self, who: Character, action: str) -> str:
        foes = all_of(list(dict.fromkeys(each.name for each in self._foes)), limit=3)
        last = turn_actions.last_attack(self._table, self._fight, who)
        if action:
            return say("Attack {foe}: {action}", foe=foes, action=Name(action))
        return (
            say("Attack {foe} again", foe=foes)
            if last and last.foe == self._foes[0].id
            else say("Attack {foe}", foe=foes)
        )

    def foe_menu(self) -> list[Control]:
        """Picking attacks at once. A band, or a Swift Attack, can pick several."""
        table = self._table
        if not (self.who and self._attack) or turn_actions.reloading_first(table, self.who, self._attack):
            return []
        choices = [
            Choice(each.name, each.id, self._hurt(each)) for each in turn_actions.foes_of(table, self._fight, self.who)
        ]
        blows = len(self._foes) * (1 if self.who.npc else combat_of(table).blows(self.who.sheet, self._attack))
        return menu(say("Attack…"), self._tap(Verb.ATTACK, "menu"), choices, most=blows)

    def _hurt(self, foe: Character) -> str:
        health = self._table.game.health
        return str(roughly(self._table.pools(foe)[health], self._table.pool_rules(foe)[health].start))

    def own_menus(self) -> Rows:
        """The menus that tell of the character's sheet."""
        table, who = self._table, self.who
        if not who:
            return []
        if not table.game.combat:
            return [sheet_menus.skill_menu(table, who)]
        combat, usual = table.game.combat, defences.habits(table, who.id).weapon
        carried = combat.carried(who.sheet)
        weapons = [Choice(term(each), at, chosen=each == (usual or carried[0])) for at, each in enumerate(carried)]
        offered = combat.actions_for(who.sheet, usual).items() if self._attack else ()
        chosen = self._attack.action if self._attack else ""
        actions = [Choice(term(name), name, str(hint), chosen=name == chosen) for name, hint in offered]
        actions += [Choice(term(name), name) for name in turn_actions.stances_for(table, who)]
        foe = next(iter(self._foes), None)
        return [
            menu(say("Weapon…"), self._tap(Verb.WEAPON), weapons if len(weapons) > 1 else []),
            menu(say("Action or stance…"), self._tap(Verb.ACTION), actions),
            spell_cards.turn_menu(table, who, foe, self._tap(Verb.CAST, foe.id if foe else 0)),
        ]


def _next(table: Table, fight: Fight) -> Control:
    return Button(say("Next"), Tap(Verb.NEXT, table.id, fight.id, (fight.round, fight.turn or 0)), Style.MAIN)


def _end(table: Table, fight: Fight) -> Control:
    return Button(say("End the fight"), Tap(Verb.END_FIGHT, table.id, fight.id), Style.DANGER)


def for_everyone(table: Table, fight: Fight) -> Rows:
    """The public card's controls. Once no NPC is left alive, play waits for the GM to end the fight."""
    turn, gm = _Turn(table, fight), Button(say("GM…"), Tap(Verb.RUN_FIGHT, table.id, fight.id))
    fighters = [table.get(Character, each.who.character) for each in fight.fighters]
    living = [each for each in fighters if not (each and each.npc and table.is_dead(each.id))]
    is_won = (fight.has_had_losses or living != fighters) and all(each and not each.npc for each in living)
    buttons = [*turn.buttons(in_private=False), _next(table, fight), *[_end(table, fight)] * is_won, gm]
    return [buttons, turn.foe_menu(), *(turn.own_menus() if turn.who and not turn.who.npc else [])]


def for_the_gm(table: Table, fight: Fight) -> Rows:
    """The private card's controls."""
    turn, buttons = _Turn(table, fight), [_next(table, fight)]
    if table.game.combat:
        label = say("Let NPCs defend themselves") if fight.asks_gm else say("Ask me how NPCs defend")
        buttons.append(Button(label, Tap(Verb.ASK_DEFENCES, table.id, fight.id, (int(not fight.asks_gm),))))
    named = [(table.get(Character, each.who.character) or each.who, key(each)) for each in fight.fighters]
    choices = [Choice(who.name, value) for who, value in named]
    leaving = menu(say("Take out of the fight…"), Tap(Verb.LEAVE, table.id, fight.id), choices, most=len(choices))
    if not (turn.who and turn.who.npc):
        return [[*buttons, _end(table, fight)], leaving]
    return [[*turn.buttons(in_private=True), *buttons, _end(table, fight)], *turn.own_menus(), leaving]
