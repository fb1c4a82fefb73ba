import { BergyError } from '../spec/errors';
import type { Catalog } from './catalog';
import type { Table } from './table';

/** A view of a catalog through which nothing can be changed. */
export function readOnlyCatalog(catalog: Catalog): Catalog {
  const refuse = async (): Promise<never> => {
    throw new BergyError('READ_ONLY', `Catalog ${catalog.name} is read-only.`, {
      hint: "To change it, create it with 'read-only' = 'false'.",
    });
  };
  const locked = (table: Table): Table => ({
    ...table,
    readOnly: true,
    io: { ...table.io, write: refuse, create: refuse, delete: refuse },
  });
  const { views } = catalog;
  return {
    name: catalog.name,
    retryPolicy: catalog.retryPolicy,
    logTo: (log) => catalog.logTo?.(log),
    listNamespaces: (parent) => catalog.listNamespaces(parent),
    loadNamespace: (namespace) => catalog.loadNamespace(namespace),
    listTables: (namespace) => catalog.listTables(namespace),
    tableExists: (identifier) => catalog.tableExists(identifier),
    loadTable: (identifier, job) => catalog.loadTable(identifier, job).then(locked),
    refreshTable: (identifier, job) => catalog.refreshTable(identifier, job).then(locked),
    createNamespace: refuse,
    updateNamespace: refuse,
    dropNamespace: refuse,
    registerTable: refuse,
    renameTable: refuse,
    dropTable: refuse,
    stageCreate: refuse,
    commitTable: refuse,
    views: views && {
      list: (namespace) => views.list(namespace),
      find: (identifier, job) => views.find(identifier, job),
      create: refuse,
      change: refuse,
      rename: refuse,
      drop: refuse,
    },
  };
}
