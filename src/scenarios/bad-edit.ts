import { ThalwegError } from '../core/errors.ts';

export function refusal(message: string, nextStep: string, choices?: string[]): ThalwegError {
  return new ThalwegError('BAD_EDIT', message, nextStep, { choices: choices?.slice(0, 100) });
}
