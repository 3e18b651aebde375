import type { RateLimit } from '@/lib/accounts/rate-limit';
import type { ExportRunner } from '@/lib/exports/queue/export-runner';
import type { Measurer } from '@/lib/generation/likeness/measurer';
import type { PurchaseServices } from '@/lib/jobs/run/dispatcher';
import type { LocalModels } from '@/lib/local-models/local-models';
import type { AlertSender } from '@/lib/operator/webhook/alert-sender';
import type { ActivityLog } from './activity-log';
import type { CallLog } from './call-log';

/** Everything that a running studio is made of. Each operation asks for just the part it needs. */
export interface Studio extends PurchaseServices {
  activity: ActivityLog;
  alerts: AlertSender;
  exporter: ExportRunner;
  localModels: LocalModels;
  measurer: Measurer;
  calls: CallLog;
  rateLimit: RateLimit;
}
