import { expect, test } from 'vitest';
import { ThreadChoice } from './thread-choice.ts';

function shareOnTwo(choice, paceOnOne, paceOnTwo) {
  let spells = 0;
  for (let spell = 0; spell < 1000; spell++) {
    spells += Number(choice.usesTwo);
    choice.note(choice.usesTwo ? paceOnTwo : paceOnOne);
  }
  return spells / 1000;
}

test('keeps to the faster way, and follows when that changes', () => {
  const choice = new ThreadChoice();
  expect(shareOnTwo(choice, 2, 1)).toBeGreaterThan(0.95);
  expect(shareOnTwo(choice, 1, 2)).toBeLessThan(0.11);
  expect(shareOnTwo(choice, 2, 1)).toBeGreaterThan(0.89);
});
