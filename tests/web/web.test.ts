// The tests of the web walkthrough. They share one build, one server and one browser.
import { after, before, describe } from 'node:test';
import { fileTests } from './files';
import { headsetTests } from './headset';
import { phoneTests } from './phone';
import { privacyTests } from './privacy';
import { screenTests } from './screen';
import { site } from './site';

describe('the web walkthrough', () => {
    before(() => site.start());
    after(() => site.stop());
    describe('on a screen', screenTests);
    describe('on a phone', phoneTests);
    describe('with a dropped file', fileTests);
    describe('keeps files private', privacyTests);
    describe('in a headset', headsetTests);
});
