document.title += ' is open';
