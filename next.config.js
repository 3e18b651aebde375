/** @type {import('next').NextConfig} */
const config = {
  poweredByHeader: false,
  // Pictures are compressed already, and compression would hold back server-sent events.
  compress: false,
  // A page is loaded by its first visit, so that a studio holds only those that are used.
  experimental: { preloadEntriesOnStart: false },
  images: { unoptimized: true },
  turbopack: { root: import.meta.dirname },
  // `npm run check` checks the types; a first start should not wait for that.
  typescript: { ignoreBuildErrors: true },
  headers: async () => [
    {
      source: '/:path*',
      headers: [
        { key: 'X-Content-Type-Options', value: 'nosniff' },
        { key: 'X-Frame-Options', value: 'DENY' },
        { key: 'Referrer-Policy', value: 'same-origin' },
      ],
    },
    // A review link's address is its key.
    ...['/review/:path*', '/api/reviews/:path*'].map((source) => ({
      source,
      headers: [
        { key: 'Referrer-Policy', value: 'no-referrer' },
        { key: 'X-Robots-Tag', value: 'noindex, nofollow' },
      ],
    })),
  ],
};

export default config;
