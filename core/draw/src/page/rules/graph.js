// Rules that are known only as a state graph. A state is a list of one node's index.

class GraphRules {
  constructor(spec) {
    this.nodes = spec.nodes;
    this.hasCosts = spec.nodes.some((node) => node.edges.some((edge) => edge.cost !== 1));
  }

  key([node]) {
    return node;
  }

  isGoal([node]) {
    return this.nodes[node].isGoal;
  }

  /** A move also has its `name`. */
  moves([node]) {
    const move = ({ name, cost, target }) => ({ cost, next: [target], key: target, name });
    return this.nodes[node].edges.map(move);
  }
}
