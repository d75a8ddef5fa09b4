import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Body, Controller, Get, Post, Render } from '@nestjs/common';
import { ConfigService } from '@nestjs/config';
import { IsString } from 'class-validator';

class NewPet {
  @IsString() name!: string;
}

@Controller()
export class PetsController {
  private readonly file = join(process.cwd(), 'store', 'pets.json');

  constructor(private readonly config: ConfigService) {}

  @Get()
  @Render('index')
  home() {
    return { owner: this.config.get<string>('OWNER') };
  }

  @Get('pets')
  all(): string[] {
    return existsSync(this.file) ? JSON.parse(readFileSync(this.file, 'utf8')) : [];
  }

  @Post('pets')
  add(@Body() pet: NewPet) {
    mkdirSync(dirname(this.file), { recursive: true });
    writeFileSync(this.file, JSON.stringify([...this.all(), pet.name]));
    return pet;
  }
}
