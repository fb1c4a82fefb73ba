/** A tab holds a lock named by this and its script's URL, so that its release's files outlive a newer one's arrival. */
export const RELEASE_LOCK = 'bergy-release ';
