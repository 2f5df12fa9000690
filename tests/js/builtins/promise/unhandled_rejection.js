// Exit: 1
// Stderr: nobody handles this
const handledLater = Promise.reject(new Error('handled'));
Promise.reject(new Error('nobody handles this')).then(assertUnreachable);
Promise.resolve().then(() => handledLater.catch(() => {}));
