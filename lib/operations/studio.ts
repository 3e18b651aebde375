import type { RateLimit } from '@/lib/accounts/rate-limit';
import type { Exporter } from '@/lib/exports/exporter';
import type { PurchaseServices } from '@/lib/jobs/run/dispatcher';
import type { AlertSender } from '@/lib/operator/webhook/alert-sender';
import type { ActivityLog } from './activity-log';
import type { CallLog } from './call-log';

/** Everything that a running studio is made of. Each operation asks for just the part it needs. */
export interface Studio extends PurchaseServices {
  activity: ActivityLog;
  alerts: AlertSender;
  exporter: Exporter;
  calls: CallLog;
  rateLimit: RateLimit;
}
