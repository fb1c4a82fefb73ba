// Presenter mode. The address holds it, so it survives a reload and belongs to one tab.

class Presenter {
  on = $state(false);

  constructor() {
    this.#show(new URLSearchParams(location.search).has('present'));
  }

  toggle(): void {
    this.#show(!this.on);
    const address = new URL(location.href);
    if (this.on) address.searchParams.set('present', '');
    else address.searchParams.delete('present');
    history.replaceState(history.state, '', address);
  }

  #show(on: boolean): void {
    document.documentElement.toggleAttribute('data-presenting', on);
    this.on = on;
  }
}

export const presenter: Presenter = new Presenter();
