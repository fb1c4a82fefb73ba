import { expect, it } from 'vitest';
import { sigV4Signer } from '../../../src/io/sigv4';

const EXAMPLE = {
  accessKeyId: 'AKIDEXAMPLE',
  secretAccessKey: 'wJalrXUtnFEMI/K7MDENG+bPxRfiCYEXAMPLEKEY',
  region: 'us-east-1',
  service: 'service',
  now: () => Date.UTC(2015, 7, 30, 12, 36),
};

it("gives the signature of the plain GET in AWS's test suite", async () => {
  const { headers } = await sigV4Signer(EXAMPLE)({ method: 'GET', url: 'https://example.amazonaws.com/', headers: {} });
  expect(headers.authorization).toBe(
    'AWS4-HMAC-SHA256 Credential=AKIDEXAMPLE/20150830/us-east-1/service/aws4_request, SignedHeaders=host;x-amz-date, ' +
      'Signature=5fa00fa31553b73ebf1942676e86291e8372ff2a2260956d9b8aae1d763fbf31',
  );
});

it('refuses a token that no header can carry, without quoting it', () => {
  const sign = () => sigV4Signer({ ...EXAMPLE, sessionToken: 'SECRET\nx' });
  expect(sign).toThrow(expect.objectContaining({ code: 'ANALYSIS', message: expect.not.stringContaining('SECRET') }));
});
