// Opens the streams of one column of a stripe, and moves them to a row group by the row index.
import { BergyError } from '../../spec/errors';
import type { Unpack } from './codecs';
import { Input } from './input';
import { ROW_INDEX, type StreamKind } from './messages';
import { decodeMessage } from './protobuf';
import { BitRuns, ByteRuns } from './read-bytes';
import { IntegerRuns } from './read-integers';
import type { ColumnLayout } from './stripe-plan';

/** Streams are opened in the order in which the index lists their positions. */
export class ColumnStreams {
  /** Each takes the next number of an index entry. */
  private readonly moves: ((position: number) => unknown)[] = [];

  constructor(
    readonly layout: ColumnLayout,
    private readonly parts: readonly Uint8Array[],
    private readonly unpack?: Unpack,
  ) {}

  get hasDictionary(): boolean {
    return this.layout.encoding.startsWith('DICTIONARY');
  }

  /** A stream that is always read from its start. One that is absent is empty. */
  whole(kind: StreamKind): Input {
    const place = this.layout.streams[kind];
    return new Input(place ? this.parts[place.part].subarray(place.start, place.end) : new Uint8Array(), this.unpack);
  }

  integersOf(input: Input, signed: boolean, version: 1 | 2 = this.layout.encoding.endsWith('V2') ? 2 : 1): IntegerRuns {
    return new IntegerRuns(input, version, signed);
  }

  raw(kind: StreamKind): Input {
    const input = this.whole(kind);
    if (this.unpack) this.moves.push((offset) => input.startAtChunk(offset));
    this.moves.push((count) => input.take(count));
    return input;
  }

  integers(kind: StreamKind, signed: boolean, version?: 2): IntegerRuns {
    const runs = this.integersOf(this.raw(kind), signed, version);
    this.moves.push((count) => runs.readWords(count));
    return runs;
  }

  bytes(kind: StreamKind): ByteRuns {
    const runs = new ByteRuns(this.raw(kind));
    this.moves.push((count) => runs.read(count));
    return runs;
  }

  bits(kind: StreamKind): BitRuns {
    const runs = new BitRuns(this.bytes(kind));
    this.moves.push((count) => runs.readClear(count));
    return runs;
  }

  /** Gives what moves every open stream to the row group, or undefined if the index does not say where that is. */
  seeker(rowGroup: number): (() => void) | undefined {
    const { positions = [] } = decodeMessage(ROW_INDEX, this.whole('ROW_INDEX').takeRest()).entry?.[rowGroup] ?? {};
    if (positions.length !== this.moves.length) return undefined;
    if (!positions.every(Number.isSafeInteger)) throw new BergyError('CORRUPT', 'its row index is malformed');
    return () => this.moves.forEach((move, i) => move(positions[i]));
  }
}
