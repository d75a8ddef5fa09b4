console.log('served fresh');
