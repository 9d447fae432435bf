import { Controller, Get, Header, Param, Post, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import {
  answerUpload,
  CreateDefinitionOperation,
  DefinitionOperation,
} from '../../../definitions/definition-routes.js';
import type { DefinitionDto } from '../../../definitions/definition.dto.js';
import { DefinitionName } from '../../../definitions/definition.dto.js';
import { Operation } from '../../../http/contract/operation.js';
import { ApiSection } from '../../../http/contract/sections.js';
import { XmlFile } from '../../../http/input/uploads.js';
import type { SentFile } from '../../../xml/decode.js';
import { WorldCheckDto, WORLDS } from './world.dto.js';
import { WorldsService } from './worlds.service.js';

const WORLD = `<Element Id="Hero">
  <Element Id="Gold" Value="0" />
  <Action Id="Dig">
    <Setter Target="Gold" Operation="+" Roll="d6" />
  </Action>
  <Trigger Target="Gold" Comparison=">=" Value="20">
    <End Outcome="won" />
  </Trigger>
</Element>`;

@ApiSection(WORLDS.section)
@Controller(WORLDS.path)
export class WorldsController {
  constructor(private readonly worlds: WorldsService) {}

  @Post()
  @CreateDefinitionOperation(WORLDS, {
    takesQuery: true,
    upload: ['xml'],
    xmlExamples: { 'A gold mine': WORLD },
  })
  async create(
    @XmlFile() file: SentFile,
    @Query() { name }: DefinitionName,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<DefinitionDto> {
    return answerUpload(reply, WORLDS, await this.worlds.create(file, name));
  }

  @Post('check')
  @Operation({
    id: 'checkRpgWorld',
    summary: 'Check a world without storing it',
    access: 'anyone',
    upload: ['xml'],
    xmlExamples: { 'A misspelt target': WORLD.replace('Target="Gold"', 'Target="Glod"') },
    answer: { description: 'Every problem found, each with its line.', type: WorldCheckDto },
  })
  check(@XmlFile() file: SentFile): Promise<WorldCheckDto> {
    return this.worlds.check(file);
  }

  @Get(':id/source')
  @Header('content-type', 'application/xml; charset=utf-8')
  @DefinitionOperation(WORLDS, {
    id: 'getRpgWorldSource',
    summary: 'Read a world’s XML',
    access: 'anyone',
    answer: { description: 'The file as it was written, in UTF-8.', text: 'application/xml' },
  })
  source(@Param('id') id: string): Promise<string> {
    return this.worlds.source(id);
  }
}
