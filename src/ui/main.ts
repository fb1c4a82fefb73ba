import type { Bergy } from '../session/api';
import { connect } from '../session/client';

declare global {
  interface Window {
    bergy: Bergy;
  }
}

const session = connect();
window.bergy = { sql: (text) => session.sql(text), arrow: (text) => session.arrow(text) };
