/** Set while a picture is taken, so that a list that draws only what is in view can draw more. */
export const capture: { active: boolean } = $state({ active: false });
