exports.count = (text) => {
