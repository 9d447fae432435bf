import { Module } from '@nestjs/common';
import { DiceService } from './dice.service.js';

@Module({ providers: [DiceService], exports: [DiceService] })
export class DiceModule {}
