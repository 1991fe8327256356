import { certain } from '../../../../core/errors.ts';
import { fold } from '../../../inp/keywords.ts';
import { Refusal } from '../messages.ts';

/** The records of one kind in the model's order, by name and the other way round. */
export class Names<T> {
  readonly all: T[] = [];
  private readonly byName = new Map<string, T>();
  private readonly names = new Map<T, string>();

  add(name: string, record: T): T {
    if (this.byName.has(fold(name))) throw new Refusal(207, name);
    this.byName.set(fold(name), record);
    this.names.set(record, name);
    this.all.push(record);
    return record;
  }

  /** For things that take several lines. */
  obtain(name: string, create: () => T): T {
    return this.get(name) ?? this.add(name, create());
  }

  get(name: string): T | undefined {
    return this.byName.get(fold(name));
  }

  nameOf(record: T): string {
    return certain(this.names.get(record));
  }
}
