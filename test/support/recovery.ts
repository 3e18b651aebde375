import { randomUUID } from 'node:crypto';

/** The arguments of recover_generation_job, copied from an inspection as a caller would. */
export async function recoveryInput(client, jobId, operation) {
  const { job, catalogVersion, skills } = await client.call('inspect_generation_job', {
    job_id: jobId,
  });
  return {
    work_id: job.workId,
    arguments: {
      job_id: jobId,
      operation,
      expected_status: job.status,
      expected_version: job.version,
    },
    expected_catalog_version: catalogVersion,
    read_skills: skills,
    request_key: randomUUID(),
  };
}

export async function recover(client, jobId, operation) {
  return client.call('recover_generation_job', await recoveryInput(client, jobId, operation));
}
