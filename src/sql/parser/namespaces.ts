import type { Position } from '../../spec/errors';
import type { PropertyChange } from '../ast/ddl';
import type { NamespaceName, Statement } from '../ast/statement';
import { setProperties, unsetProperties } from './alter-table';
import { propertyList } from './definitions';
import {
  accept,
  action,
  type Alternative,
  choice,
  expect,
  here,
  meanings,
  on,
  optionalChoice,
  otherwise,
  peek,
  repeat,
  rule,
} from './grammar';
import { isName } from './lookahead';
import { dottedName, identifier } from './names';
import { stringLiteral } from './strings';

type Unplaced<T> = T extends unknown ? Omit<T, 'at'> : never;

export const NAMESPACE_WORDS = ['NAMESPACE', 'DATABASE', 'SCHEMA'];

export function namespaceName(): NamespaceName {
  return { at: here(), parts: dottedName() };
}

/** A statement, after the verb and any of the three words for a namespace. */
function onNamespace(verb: string, parse: () => Unplaced<Statement>): Alternative<Statement>[] {
  return NAMESPACE_WORDS.map((word) => on(`${verb} ${word}`, (at) => ({ ...parse(), at })));
}

function single(key: string): Map<string, string> {
  return new Map([[key, stringLiteral()]]);
}

const create = rule('createNamespace', () => {
  const [ifNotExists, namespace] = [accept('IF NOT EXISTS'), namespaceName()];
  const clauses = repeat(() =>
    optionalChoice([
      on('COMMENT', () => single('comment')),
      on('LOCATION', () => single('location')),
      on('WITH PROPERTIES', propertyList),
      on('WITH DBPROPERTIES', propertyList),
    ]),
  );
  const properties = action(() => new Map(clauses.flatMap((clause) => [...clause])));
  return { kind: 'create-namespace', namespace, ifNotExists, properties } as const;
});

const alter = rule('alterNamespace', () => {
  const namespace = namespaceName();
  const change = choice<PropertyChange>([
    on('SET PROPERTIES', setProperties),
    on('SET DBPROPERTIES', setProperties),
    on('UNSET PROPERTIES', unsetProperties),
    on('UNSET DBPROPERTIES', unsetProperties),
    on('SET LOCATION', () => ({ kind: 'set-properties', properties: single('location') })),
  ]);
  return { kind: 'alter-namespace', namespace, change } as const;
});

const drop = rule('dropNamespace', () => {
  const [ifExists, namespace] = [accept('IF EXISTS'), namespaceName()];
  const cascade = optionalChoice(meanings({ CASCADE: true, RESTRICT: false })) === true;
  return { kind: 'drop-namespace', namespace, ifExists, cascade } as const;
});

function useCatalog(at: Position): Statement {
  const name = { at: here(), parts: [choice([otherwise(identifier), otherwise(stringLiteral)], 'a catalog')] };
  return { kind: 'use', at, namespace: name, only: 'catalog' };
}

function createCatalog(at: Position): Statement {
  const [ifNotExists, name] = [accept('IF NOT EXISTS'), identifier()];
  expect('WITH');
  return { kind: 'create-catalog', at, name, ifNotExists, properties: propertyList() };
}

export function namespaceStatements(): Alternative<Statement>[] {
  const hasName = (): boolean => isName(peek(3));
  return [
    ...onNamespace('CREATE', create),
    ...onNamespace('ALTER', alter),
    ...onNamespace('DROP', drop),
    on('CREATE CATALOG', createCatalog),
    on('DROP CATALOG', (at) => ({ kind: 'drop-catalog', at, ifExists: accept('IF EXISTS'), name: identifier() })),
    on('SET CATALOG', useCatalog, () => peek(3).spelling !== '=' && peek(3).spelling !== '.'),
    on('USE CATALOG', useCatalog, hasName),
    ...NAMESPACE_WORDS.map((word) =>
      on(`USE ${word}`, (at): Statement => ({ kind: 'use', at, namespace: namespaceName() }), hasName),
    ),
    on('USE', (at) => ({ kind: 'use', at, namespace: namespaceName() })),
  ];
}
