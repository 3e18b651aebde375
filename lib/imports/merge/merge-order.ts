import { movedIds } from '@/lib/rules/patches/order';
import type { Alignment, Order } from './align';
import type { Choices } from './choices';
import { append } from './outline';

/** For each id, the key of the list that holds it: for a shot, its scene. */
export function parentsIn(order: Order): Map<string, string> {
  return new Map([...order].flatMap(([home, ids]) => ids.map((id) => [id, home] as const)));
}

/** Of the ids that both have: those in another list now, and the fewest that explain each list's order. */
export function movedBetween(before: Order, after: Order): Set<string> {
  const parents = parentsIn(before);
  return new Set(
    [...after].flatMap(([home, ids]) => [
      ...ids.filter((id) => (parents.get(id) ?? home) !== home),
      ...movedIds({ before: before.get(home) ?? [], after: ids }),
    ]),
  );
}

interface Ordering {
  order: Alignment['order'];
  choices: Choices;
  /** Those that the merged board has. */
  present: { has: (id: string) => boolean };
  /** Those that go where the file has them, whatever the board did. */
  wantedBack?: Set<string>;
  /** The board's ids that stand for one of the file's, in order. */
  holdersOf: (id: string) => string[];
  /** A place in words. `after` is undefined for the first of its list. */
  describe: (home: string, after?: string) => string;
}

/** What the file moves, and what stays although the file has it elsewhere. */
function decideMoves(ordering: Ordering): { moving: Set<string>; astray: Set<string> } {
  const { order, choices, present, wantedBack, describe } = ordering;
  const [baseParents, boardParents] = [parentsIn(order.base), parentsIn(order.board)];
  const [byFile, byBoard] = [order.file, order.board].map((one) => movedBetween(order.base, one));
  const apart = movedBetween(order.board, order.file);
  const [moving, astray] = [new Set<string>(), new Set<string>()];
  for (const [home, ids] of order.file) {
    ids.forEach((id, index) => {
      const boardHome = boardParents.get(id);
      const isKnown = baseParents.has(id) && !choices.isOpen(id, 'position');
      if (!present.has(id)) return void (byFile?.has(id) && astray.add(id));
      if (boardHome === undefined || wantedBack?.has(id)) return void moving.add(id);
      if (isKnown && !byFile?.has(id)) return;
      if (isKnown && !byBoard?.has(id)) return void moving.add(id);
      if (!apart.has(id)) return;
      const neighbours = order.board.get(boardHome) ?? [];
      const board = describe(boardHome, neighbours[neighbours.indexOf(id) - 1]);
      const clash = { id, field: 'position' as const, board, file: describe(home, ids[index - 1]) };
      (choices.takesFile(clash) ? moving : astray).add(id);
    });
  }
  return { moving, astray };
}

/**
 * The board's order, with what the file adds or moves put after its neighbour in the file. It
 * orders the shots within scenes, and the scenes as one list.
 */
export function mergeOrder(ordering: Ordering): Order {
  const { order, present, holdersOf } = ordering;
  const { moving, astray } = decideMoves(ordering);
  const [baseParents, boardParents] = [parentsIn(order.base), parentsIn(order.board)];
  const fileParents = parentsIn(order.file);
  // The half of a shot that the board split off goes along with it.
  const placed = new Set<string>();
  const groups = new Map(
    [...moving].map((id) => {
      const halves = holdersOf(id).filter(
        (one) =>
          present.has(one) && !baseParents.has(one) && !fileParents.has(one) && !placed.has(one),
      );
      for (const one of [id, ...halves]) placed.add(one);
      return [id, [id, ...halves]];
    }),
  );
  const stays = (id: string): boolean => present.has(id) && !placed.has(id);
  const [first, before, after]: [Order, Order, Order] = [new Map(), new Map(), new Map()];

  for (const [home, ids] of order.file) {
    const isGone = !order.board.has(home) && order.base.has(home);
    const holders = ids.map((id) =>
      moving.has(id) || astray.has(id) ? [] : holdersOf(id).filter(stays),
    );
    const parents = holders.flatMap(([one = '']) => boardParents.get(one) ?? []);
    let passed = 0;
    let anchor: string | undefined;
    const anchors = new Set<string | undefined>();
    let leading: string[] = [];
    ids.forEach((id, index) => {
      for (const one of groups.get(id) ?? []) {
        if (anchor) append(after, anchor, one);
        else leading.push(one);
      }
      const own = holders[index] ?? [];
      if (own.length === 0) return;
      const [previous, at, next] = [parents[passed - 1], parents[passed], parents[++passed]];
      // A single shot that the board took to another scene draws nothing after it.
      if (!isGone && ![home, previous, next].includes(at)) return;
      if (isGone && !anchor) {
        for (const one of leading) append(before, own[0] ?? '', one);
        leading = [];
      }
      const last = own.findLast((one) => boardParents.get(one) === at);
      // The file has put a shot between two that the board joined, and what follows comes after it.
      const both = anchors.has(last) ? order.board.get(at ?? '') : undefined;
      anchor = both?.findLast((one) => one === last || one === anchor) ?? last;
      anchors.add(last);
    });
    first.set(home, leading);
  }

  const lists = new Set([...order.board.keys(), ...order.file.keys()]);
  return new Map(
    [...lists].map((home) => [
      home,
      [
        ...(first.get(home) ?? []),
        ...(order.board.get(home) ?? [])
          .filter(stays)
          .flatMap((id) => [...(before.get(id) ?? []), id, ...(after.get(id) ?? [])]),
      ],
    ]),
  );
}
