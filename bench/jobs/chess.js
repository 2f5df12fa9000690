import { Chess } from 'chess.js';

export const makeInput = (random, size) => random.list(size, () => random.list(40, () => random.below(1000)));

// Plays each game by its list of choices among the legal moves, and then reads its record back.
export function run(games) {
  return games.map((choices) => {
    const game = new Chess();
    for (const choice of choices) {
      if (game.isGameOver()) break;
      const moves = game.moves();
      game.move(moves[choice % moves.length]);
    }
    const replay = new Chess();
    replay.loadPgn(game.pgn());
    return [game.pgn(), replay.fen()];
  });
}
