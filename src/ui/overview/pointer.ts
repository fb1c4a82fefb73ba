import type { Pointer } from '../../inspect/api/history';

export const FOUND_BY: Record<Pointer['foundBy'], string> = {
  catalog: 'catalog',
  url: 'direct URL',
  'version-hint': 'version hint',
  listing: 'listing',
  probing: 'probing',
};
