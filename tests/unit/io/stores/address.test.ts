// The providers' own endpoints are checked as text: no request is sent.
import { describe, expect, it } from 'vitest';
import { addressOf, encodeKey } from '../../../../src/io/stores/address';
import { overlayProperties } from '../../../../src/io/stores/settings';

const map = (properties: object) => new Map<string, string>(Object.entries(properties));
const urlOf = (location: string, properties = {}) => {
  const address = addressOf(location, map(properties));
  return address && `${address.bucketUrl}/${encodeKey(address.key, location)}`;
};

describe('the URL of an object', () => {
  it.each([
    ['s3://b/k', {}, 'https://b.s3.amazonaws.com/k'],
    ['s3a://b/k', { 'client.region': 'eu-west-1' }, 'https://b.s3.eu-west-1.amazonaws.com/k'],
    ['s3://b/k', { 'client.region': 'cn-north-1' }, 'https://b.s3.cn-north-1.amazonaws.com.cn/k'],
    ['s3://b.c/k', { 'client.region': 'us-gov-west-1' }, 'https://s3.us-gov-west-1.amazonaws.com/b.c/k'],
    ['s3://b/k', { 's3.endpoint': 'https://store.test/', 'client.region': 'auto' }, 'https://b.store.test/k'],
    ['s3://b/k', { 's3.endpoint': 'https://store.test', 's3.path-style-access': 'true' }, 'https://store.test/b/k'],
    ['s3://b/k', { 's3.endpoint': 'http://127.0.0.1:9000' }, 'http://127.0.0.1:9000/b/k'],
    ['s3://b/k', { 's3.endpoint': 'http://minio:9000' }, 'http://minio:9000/b/k'],
    ['gs://b/k', {}, 'https://storage.googleapis.com/b/k'],
    ['abfss://c@a.dfs.core.windows.net/k', {}, 'https://a.blob.core.windows.net/c/k'],
    ['wasbs://c@a.blob.core.windows.net/k', { 'adls.connection-string.a': 'http://h:1/a' }, 'http://h:1/a/c/k'],
  ])('of %s with %o', (location, properties, url) => expect(urlOf(location, properties)).toBe(url));

  it('has each segment encoded once (pitfall 53)', () => {
    const url = urlOf("gs://b/d=x%2Fy/a+b (1)!'*#?я.parquet");
    expect(url).toBe('https://storage.googleapis.com/b/d%3Dx%252Fy/a%2Bb%20%281%29%21%27%2A%23%3F%D1%8F.parquet');
  });

  it.each([
    ['s3://other.test#/k', {}, 'ANALYSIS'],
    ['s3://u@other.test/k', {}, 'ANALYSIS'],
    ['s3://../k', {}, 'ANALYSIS'],
    ['s3://b/../c/k', {}, 'UNSUPPORTED'],
    ['s3://b/k', { 'client.region': 'x.other.test/' }, 'ANALYSIS'],
    ['s3://b/k', { 's3.endpoint': 'minio:9000' }, 'ANALYSIS'],
    ['abfss://c@other.test/k', { 'adls.token': 't' }, 'UNSUPPORTED'],
  ])('is refused for %s with %o', (location, properties, code) => {
    expect(() => urlOf(location, properties)).toThrow(expect.objectContaining({ code }));
  });
});

describe('a URL', () => {
  it('of AWS has a plus sign for a space', () => {
    expect(urlOf('https://b.s3.amazonaws.com/a+b%2B')).toBe('https://b.s3.amazonaws.com/a%20b%2B');
  });

  it.each([
    ['https://b.s3.eu-west-1.amazonaws.com', { provider: 's3', region: 'eu-west-1' }],
    ['https://s3.amazonaws.com/b', { provider: 's3' }],
    ['https://storage.googleapis.com/b', { provider: 'gcs' }],
    ['https://a.blob.core.windows.net/c', { provider: 'azure', account: 'a.blob.core.windows.net' }],
  ])('under %s is in that store', (bucketUrl, expected) => {
    expect(addressOf(`${bucketUrl}/t/a%20b`, map({}))).toMatchObject({ ...expected, bucketUrl, key: 't/a b' });
  });

  it.each([
    ['https://b.s3.amazonaws.com.other.test/k', {}],
    ['https://s3-x-1.us-east-1.elb.amazonaws.com/b/k', {}],
    ['https://b.s3.amazonaws.com/k?X-Amz-Signature=1', {}],
    ['https://b.s3.amazonaws.com/k', { 's3.endpoint': 'https://store.test' }],
    ['https://store.test.other.test/b/k', { 's3.endpoint': 'https://store.test' }],
    ['https://storage.googleapis.com/b/k', { 'gcs.service.host': 'https://store.test' }],
    ['https://a.blob.core.windows.net/c/k', { 'adls.connection-string.a': 'https://store.test' }],
  ])('like %s gets no credentials with %o', (url, properties) => expect(urlOf(url, properties)).toBeUndefined());
});

describe('properties laid over others', () => {
  const lower = map({ 's3.endpoint': 'http://a', 's3.access-key-id': 'k', 's3.session-token': 't', 'adls.token': 'z' });
  const keys = (upper: object) => [...overlayProperties(lower, map(upper)).keys()].sort();

  it('keep the credentials of an endpoint that stays', () => {
    expect(keys({ 's3.endpoint': 'http://a/' })).toEqual([...lower.keys()].sort());
  });

  it('drop the credentials of an endpoint that moves', () => {
    expect(keys({ 's3.endpoint': 'http://b' })).toEqual(['adls.token', 's3.endpoint']);
  });

  it('never mix two sets of credentials', () => {
    expect(keys({ 's3.access-key-id': 'new' })).toEqual(['adls.token', 's3.access-key-id', 's3.endpoint']);
  });
});
