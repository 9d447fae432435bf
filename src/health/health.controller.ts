import { Controller, Get } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Sql } from '../database/sql.js';
import { Field, Schema } from '../http/contract/fields.js';
import { Operation } from '../http/contract/operation.js';
import { constant, tag } from '../http/contract/shapes.js';

@Schema('Health', 'A probe that passed.')
class HealthDto {
  @Field(constant('ok'), 'A probe that fails answers with a problem instead.')
  status!: 'ok';
}

@ApiTags(tag('Service', 'Probes and metrics. They are not rate limited.'))
@Controller('health')
export class HealthController {
  constructor(private readonly sql: Sql) {}

  @Get('live')
  @Operation({
    id: 'getLiveness',
    summary: 'Check that the process is running',
    access: 'anyone',
    probe: true,
    answer: { description: 'It is, whatever the state of the database.', type: HealthDto },
  })
  live(): HealthDto {
    return { status: 'ok' };
  }

  @Get('ready')
  @Operation({
    id: 'getReadiness',
    summary: 'Check that the server can reach its database',
    access: 'anyone',
    probe: true,
    answer: { description: 'It can.', type: HealthDto },
  })
  async ready(): Promise<HealthDto> {
    await this.sql.rows({ name: 'ready', text: 'SELECT 1' });
    return { status: 'ok' };
  }
}
