export const dynamic = 'force-dynamic';

/** For a liveness probe. It asks no database, since a restart would not mend one. */
export function GET(): Response {
  return new Response(null, { status: 204 });
}
