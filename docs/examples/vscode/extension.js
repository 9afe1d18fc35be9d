const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

exports.activate = async (context) => {
  const [command, ...args] = vscode.workspace.getConfiguration("chiaro").get("command");
  const client = new LanguageClient("chiaro", "Chiaro", { command, args }, { documentSelector: ["osl"] });
  context.subscriptions.push(client);
  await client.start();
};
