class Importing {
  /** Set while the Import dialog shows. */
  request = $state.raw<{ file?: File }>();
}

export const importing: Importing = new Importing();
