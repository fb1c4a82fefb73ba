/** The parameters of `read_file`, in order. All but the first are optional. */
export const READ_FILE_PARAMETERS = [
  'location',
  'format',
  'encoding',
  'delimiter',
  'quoted',
  'skip',
  'header',
  'units_row',
  'totals_row',
  'short_rows',
  'decimal_mark',
  'date_order',
  'serial_dates',
  'types',
] as const;
