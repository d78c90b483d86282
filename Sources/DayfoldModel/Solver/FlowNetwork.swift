/// A directed graph with capacities, in which Dinic's algorithm finds a maximum flow and a minimum cut.
struct FlowNetwork {
    static let source = 0
    static let sink = 1
    static let unlimited = Int.max / 2

    /// The edges come in pairs, so the reverse of edge `e` is `e ^ 1`.
    private var edges: [(target: Int, capacity: Int, next: Int)] = []
    /// For each node, the first of the edges that leave it, which are linked by `next`. The list ends with -1.
    private var firstEdges = [-1, -1]

    mutating func addNode() -> Int {
        firstEdges.append(-1)
        return firstEdges.count - 1
    }

    mutating func connect(_ from: Int, to target: Int, capacity: Int = unlimited) {
        edges.append((target, capacity, firstEdges[from]))
        firstEdges[from] = edges.count - 1
        edges.append((from, 0, firstEdges[target]))
        firstEdges[target] = edges.count - 1
    }

    /// Sends as much flow as possible, and returns for each node whether it is on the source's side of the minimum cut.
    mutating func minimumCut() -> [Bool] {
        while true {
            let distances = distancesFromSource()
            guard distances[Self.sink] >= 0 else { return distances.map { $0 >= 0 } }
            saturateShortestPaths(distances: distances)
        }
    }

    /// The distance of a node that cannot be reached is -1.
    private func distancesFromSource() -> [Int] {
        var distances = [Int](repeating: -1, count: firstEdges.count)
        distances[Self.source] = 0
        var queue = [Self.source]
        var position = 0
        while position < queue.count {
            var edge = firstEdges[queue[position]]
            while edge >= 0 {
                if edges[edge].capacity > 0, distances[edges[edge].target] < 0 {
                    distances[edges[edge].target] = distances[queue[position]] + 1
                    queue.append(edges[edge].target)
                }
                edge = edges[edge].next
            }
            position += 1
        }
        return distances
    }

    /// This keeps the path in an array, because a long one would overflow the call stack.
    private mutating func saturateShortestPaths(distances: [Int]) {
        var untriedEdges = firstEdges
        var path: [Int] = []
        while true {
            let node = path.last.map { edges[$0].target } ?? Self.source
            let edge = untriedEdges[node]
            if node == Self.sink {
                let amount = path.reduce(Self.unlimited) { min($0, edges[$1].capacity) }
                for step in path {
                    edges[step].capacity -= amount
                    edges[step ^ 1].capacity += amount
                }
                path.removeAll(keepingCapacity: true)
            } else if edge < 0 {
                guard let deadEnd = path.popLast() else { return }
                untriedEdges[edges[deadEnd ^ 1].target] = edges[deadEnd].next
            } else if edges[edge].capacity > 0, distances[edges[edge].target] == distances[node] + 1 {
                path.append(edge)
            } else {
                untriedEdges[node] = edges[edge].next
            }
        }
    }
}
