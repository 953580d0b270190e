// Which camper a player with several has picked: the one to move, and the one whose route a tap asks for.

/** @type {string[]} */
let picks = [];

/** @param {string} seat */
export function pickSeat(seat) {
  picks = [seat, ...picks.filter((other) => other !== seat)];
}

/**
 * Of these seats, the one that was picked last, or else the first.
 * @param {string[]} seats
 * @returns {string | undefined}
 */
export const pickedOf = (seats) => picks.find((seat) => seats.includes(seat)) ?? seats[0];

/**
 * Which of these campers' pawns has its head under a pointer.
 * @param {MouseEvent} event
 * @param {string[]} seats
 */
export function pawnAt({ clientX: x, clientY: y }, seats) {
  return seats.find((seat) => {
    const box = document.querySelector(`#lf-pawn-${seat} use`)?.getBoundingClientRect();
    return box && x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
  });
}
