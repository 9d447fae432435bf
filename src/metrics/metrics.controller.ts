import { Controller, Get, Header } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Registry } from 'prom-client';
import { Operation } from '../http/contract/operation.js';
import { Metrics } from './metrics.js';

@ApiTags('Service')
@Controller('metrics')
export class MetricsController {
  constructor(private readonly metrics: Metrics) {}

  @Get()
  @Header('content-type', Registry.PROMETHEUS_CONTENT_TYPE)
  @Operation({
    id: 'getMetrics',
    summary: 'Read this server’s Prometheus metrics',
    description: 'The shipped proxy does not expose this route.',
    access: 'anyone',
    probe: true,
    answer: { description: 'The Prometheus text format.', text: 'text/plain' },
  })
  read(): Promise<string> {
    return this.metrics.registry.metrics();
  }
}
