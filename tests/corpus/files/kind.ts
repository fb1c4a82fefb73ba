export interface Case {
  name: string;
  /** Throws on a mismatch. */
  check(): void | Promise<void>;
}

/** Lists the cases in the folder of one kind of file. */
export type Kind = (folder: string) => Case[];
