import { VERSION } from '@/lib/platform/package-root';
import type { Settings } from '@/lib/platform/settings';
import { openStudio } from '@/lib/server/open-studio';
import { STOPPING, stopSignal } from './stop-signal';

/** Runs jobs and exports, measures likeness, and serves nothing. */
export async function work(settings: Settings): Promise<void> {
  const stopped = stopSignal();
  const url = settings.FLOW_STUDIO_URL ?? `http://127.0.0.1:${settings.PORT}`;
  const { studio, close } = await openStudio(settings, url);
  try {
    studio.dispatcher.start();
    await studio.exporter.start();
    studio.localModels.start();
    studio.measurer.start();
    console.log(`Flow Studio ${VERSION} is running jobs.`);
    await stopped;
    console.log(STOPPING);
  } finally {
    await close();
  }
}
