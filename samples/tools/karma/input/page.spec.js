it('has a page', () => expect(document.body.tagName).toBe('BODY'));
